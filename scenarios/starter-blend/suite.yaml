# Small enough for a machine with no GPU. For figures that mean something, use the size of your
# screen and a few seconds.
blends: [.]
scenarios: [poi-static]
configs: [splat, starter-blend]
size: 256x144
seconds: 0.1
trials: 3
