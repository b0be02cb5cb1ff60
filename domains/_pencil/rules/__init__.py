"""The rules that several types share."""
