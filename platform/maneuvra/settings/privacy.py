"""What pages may load, and how often the site may be asked."""
