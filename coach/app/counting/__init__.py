"""The use cases of a card counter. A plain drill loads none of them but `method`."""
