"""The static site: plain files that need no server and make no outside request."""
