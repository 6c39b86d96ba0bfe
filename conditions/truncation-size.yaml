description: Cuts the longest items to one common size.
policy: truncation-size
session_options: {smallest: 4000}
