"""What every package needs: errors, files, options, the plugin registry and statistics."""
