description: Cuts the longest items to one common size.
policy: truncation-size
