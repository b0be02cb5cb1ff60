from mosaic import Mosaic


class Mine(Mosaic):
    pass
