return require "common.bearings"
