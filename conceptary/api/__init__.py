"""The methods of an open knowledge base, a module for each subject."""
