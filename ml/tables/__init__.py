"""Tables as people save them: the one reader behind signals, labels and manifests."""
