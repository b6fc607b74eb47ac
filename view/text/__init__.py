"""Sentences, reports and drawing data: the part of the view that loads no Qt."""
