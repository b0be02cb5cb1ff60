"""Page layout. It places drawings and words, and knows no puzzle's rules."""
