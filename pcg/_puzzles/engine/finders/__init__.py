"""The techniques that take more than one rule. Each finder is a kernel of an engine and a size.

A finder runs when single rules offer nothing, and is compiled when it is first needed.
"""
