require "fleet.designs"
