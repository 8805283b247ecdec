mod analyses;
mod contests;
mod explanations;
mod matches;
mod periods;
mod relationships;
mod torus_periods;
mod trees;
