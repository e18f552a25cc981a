"""ROC Lab's dashboard and command.

Internal: any module in this package may change between releases. Programs should use the
`metrics` package or the `roclab` command, which are stable.
"""

__version__ = "0.1.0"
