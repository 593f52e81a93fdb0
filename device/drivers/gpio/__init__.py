"""The Pi's header and its I2C expanders."""
