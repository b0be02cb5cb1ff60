"""What a puzzle type declares: its rules, its genes and its drawing."""
