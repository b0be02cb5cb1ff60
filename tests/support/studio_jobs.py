"""Follows the studio's jobs through Flask's test client, as the page does."""


def finished(client, route, **fields):
    """The route's last response, once it is no longer working."""
    while "working" in (response := client.post(f"/api/{route}", json=fields)).json:
        pass
    return response
