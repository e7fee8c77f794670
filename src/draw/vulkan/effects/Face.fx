#include "Faces.hlsli"
