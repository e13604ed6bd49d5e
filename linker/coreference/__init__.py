"""Cross-document coreference: which mentions in many documents mean the same thing."""
