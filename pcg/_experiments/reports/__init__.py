"""The plots, verdicts and pages that all experiments' reports share."""
