"""Learns from linked text: the wiki's pages, and the documents that a user has labelled."""
