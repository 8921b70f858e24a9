"""Agents and their users, who own everything else."""
