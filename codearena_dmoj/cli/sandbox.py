import os
import signal

import click

from codearena_dmoj.cli.options import jobs_option, refuse_on_a_site
from codearena_dmoj.common.progress import warn
from judge_executors.pool import Pool


@click.command("serve-sandbox")
@click.option("--host", "address", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(0, 65535), default=8080, show_default=True, help="0 takes any.")
@jobs_option
def serve_sandbox(address: str, port: int, jobs: int | None) -> None:
    """Serve SandboxFusion's POST /run_code, for trainers. It uses no problems, accounts or database.

    It listens beyond loopback only if CODEARENA_SANDBOX_TOKEN is set, and then asks for that token.
    """
    refuse_on_a_site("A site's own process has no sandbox. Use the standalone `codearena serve-sandbox`.")
    from codearena_dmoj.rewards.sandbox_server import SandboxServer  # a site lacks its libraries

    with Pool(jobs) as pool:
        server = SandboxServer(pool, address, port, os.environ.get("CODEARENA_SANDBOX_TOKEN", "").strip())
        signal.signal(signal.SIGTERM, lambda *_: server.stop())
        warn(f"Serving on {server.url}/run_code (Ctrl-C stops it)")
        server.run()
