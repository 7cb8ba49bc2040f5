"""What must hold on both hosts. The tests of each host inherit these classes."""
