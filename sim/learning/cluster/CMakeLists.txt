pulsesim_library(cluster LINKS pulsesim_rbf pulsesim_lanes pulsesim_netlist pulsesim_plot)
target_compile_options(pulsesim_cluster PRIVATE -ffp-contract=off)

pulsesim_netlist(cluster_node TOP pn_cluster_node FILES ${CMAKE_CURRENT_SOURCE_DIR}/pn_cluster_node.v)
pulsesim_embed(pulsesim_cluster get_cluster_netlists ${CMAKE_CURRENT_BINARY_DIR}/cluster_node.json)
