"""Progress over time, the cohort and a case's report."""
