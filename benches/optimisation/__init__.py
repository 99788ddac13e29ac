"""The parts of `optimise.py`: Quandary beside CP-SAT, Chuffed and Gecode on general models."""
