"""What a type of puzzle provides, and the manifests and phrases that all types share."""
