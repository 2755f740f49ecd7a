"""What several page apps render: page layouts, tables of results and drawings. It has no URLs."""
