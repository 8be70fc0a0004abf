"""Drives headless Chromium. Each wait is for a condition, and never for a time.

If SCREENSHOTS names a folder, each test leaves a picture of its page there, in light and in dark.
"""

import atexit
import functools
import os

from command_case import PATIENCE_SECONDS, CommandCase
from selenium import webdriver
from selenium.common.exceptions import (
    NoSuchElementException,
    StaleElementReferenceException,
)
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# Of the first actions in a scenario.
BLUE, AMBER = [0x4A, 0x7F, 0xE8], [0xF0, 0xA0, 0x20]


@functools.cache
def browser():
    options = webdriver.ChromeOptions()
    options.ignore_local_proxy_environment_variables()
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for argument in (
        "--headless=new",
        "--no-sandbox",  # It cannot run as root otherwise.
        "--window-size=1360,940",
        "--no-proxy-server",
        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    ):
        options.add_argument(argument)
    driver = webdriver.Chrome(service=Service("/usr/bin/chromedriver"), options=options)
    atexit.register(driver.quit)
    return driver


class PageCase(CommandCase):
    def setUp(self):
        super().setUp()
        self.page = browser()
        self.page.get_log("browser")
        self.use_theme("light")
        downloads = {"behavior": "allow", "downloadPath": str(self.folder)}
        self.page.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)

    def tearDown(self):
        self.photograph()
        complaints = self.page.get_log("browser")
        self.page.get("about:blank")
        self.assertEqual([each for each in complaints if each["source"] != "network"], [])

    def use_theme(self, theme):
        features = [{"name": "prefers-color-scheme", "value": theme}]
        self.page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        self.page.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def use_window(self, width, height):
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.addCleanup(self.page.execute_cdp_cmd, "Emulation.clearDeviceMetricsOverride", {})
        self.page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def photograph(self):
        if "SCREENSHOTS" in os.environ:
            for theme in ("dark", "light"):
                self.use_theme(theme)
                self.page.save_screenshot(f"{os.environ['SCREENSHOTS']}/{self.id()}.{theme}.png")

    def until(self, condition, message=""):
        ignored = (NoSuchElementException, StaleElementReferenceException)
        wait = WebDriverWait(self.page, PATIENCE_SECONDS, 0.02, ignored)
        return wait.until(lambda _: condition(), message)

    def find(self, selector):
        return self.until(lambda: self.page.find_element(By.CSS_SELECTOR, selector), selector)

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.page.execute_script(script, selector)

    def click(self, selector):
        self.until(lambda: self.find(selector).is_displayed(), f"{selector} never showed")
        self.find(selector).click()

    def expect(self, selector, part):
        self.until(lambda: part in " ".join(self.texts(selector)), f"no {part!r} in {selector}")

    def figures(self, selector):
        return dict(zip(self.texts(f"{selector} dt"), self.texts(f"{selector} dd")))

    def pixels_of(self, canvas, colour):
        """Where a canvas has exactly this colour, measured from its middle."""
        return self.page.execute_script(
            """const [canvas, colour] = arguments, {width, height} = canvas, found = [];
            const {data} = canvas.getContext("2d").getImageData(0, 0, width, height);
            for (let i = 0; i < width * height; i++)
                if (data[4 * i + 3] === 255 && colour.every((part, c) => data[4 * i + c] === part))
                    found.push([i % width - (width >> 1), Math.floor(i / width) - (height >> 1)]);
            return found;""",
            self.find(canvas),
            colour,
        )
