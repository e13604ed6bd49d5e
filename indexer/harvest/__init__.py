"""Grows a field of pages from seeds, breadth first, over a live wiki or a dump.

A harvest always runs from its seeds. What makes resuming and updating cheap is the memo, which answers
every question that was asked before; so both end with just what a fresh harvest would.
"""
