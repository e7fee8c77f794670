// The vertices of a draw of a mesh. Its instance's number is the address of its record in the stream.

struct MeshVertex {
    uint draw : SV_InstanceID;
    uint index : SV_VertexID;
};

float3x4 transform_of(uint draw) {
    return float3x4(asfloat(stream_words(draw)), asfloat(stream_words(draw + 4)), asfloat(stream_words(draw + 8)));
}
uint address_of(MeshVertex vertex) { return Stream[vertex.draw + 12] + 7 * vertex.index; }
float3 place_in_world(MeshVertex vertex) {
    uint at = address_of(vertex);
    return mul(transform_of(vertex.draw), float4(asfloat(uint3(Atlas[at], Atlas[at + 1], Atlas[at + 2])), 1));
}
