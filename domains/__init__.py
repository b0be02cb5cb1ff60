"""The built-in domains. Their modules are private, so look them up by registered name."""
