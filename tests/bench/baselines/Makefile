VPATH := $(dir $(lastword $(MAKEFILE_LIST)))
CXXFLAGS := -O3 -march=native -std=c++17

all: chomp_grundy dict_abseil dict_cdb prism_abseil

dict_abseil prism_abseil: LDLIBS := $(shell pkg-config --libs absl_flat_hash_map absl_hash)
dict_cdb: LDLIBS := -lcdb
