"""What scenarios are put together from: crews, deployments, things to fight over, and ways to end."""
