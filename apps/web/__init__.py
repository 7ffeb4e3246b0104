"""What every tool's page and API share: fields, forms, links, replies and figures."""
