from contextlab.cli.options import FormatOption
from contextlab.reports.output import Format, print_tables


def command(format: FormatOption = Format.TABLE) -> None:
    """Show the bundles and conditions, with your own from ./bundles and ./conditions."""
    from contextlab.reports.catalogue import catalogue

    print_tables(catalogue(), format)
