#pragma once

float Weight(int distance) { return float(RADIUS + 1 - abs(distance)); }
