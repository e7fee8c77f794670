#define CUTS_OUT
#include "Faces.hlsli"
