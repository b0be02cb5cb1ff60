"""Connect-4: its rules on bitboards, an exact solver, and a learnt evaluation."""
