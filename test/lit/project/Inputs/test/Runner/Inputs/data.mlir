This is data.
