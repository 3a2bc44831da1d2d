<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="flowctl" tests="8" failures="2" errors="2" time="61.500">
  <testsuite name="flowctl" tests="1" failures="0" errors="1" skipped="0" time="0.000" timestamp="2026-01-02T03:04:05Z">
    <testcase name="run" classname="flowctl" time="0.000">
      <error type="run" message="the server crashed: 登录 # SKIP ]]&gt; &lt;&amp;&quot;'&gt; \ \x1b[31m\x00">the server crashed: 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00</error>
    </testcase>
  </testsuite>
  <testsuite name="flows/a.yaml" tests="2" failures="0" errors="0" skipped="0" time="1.250" timestamp="2026-01-02T03:04:05Z" file="flows/a.yaml">
    <properties>
      <property name="browser" value="Chromium 156"/>
      <property name="seed" value="42"/>
      <property name="shard" value="2/3"/>
    </properties>
    <testcase name="login" classname="flows/a.yaml" time="1.250">
      <system-out>[[ATTACHMENT|results/a.png]]
flows/a.yaml:2:1: warning: 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
warning: t01: 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
ok   s01 nav url=/ (12ms)
skip s02 click (0ms)
ok   t01 screenshot [teardown] (0ms)
</system-out>
    </testcase>
    <testcase name="login (2)" classname="flows/a.yaml" time="0.000">
      <flakyFailure type="failed" message="flows/a.yaml:3:5: refused 登录 # SKIP ]]&gt; &lt;&amp;&quot;'&gt; \ \x1b[31m\x00">
        <stackTrace>flows/a.yaml:3:5: refused 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00

Steps:
  FAIL s01 nav (0ms)</stackTrace>
      </flakyFailure>
    </testcase>
  </testsuite>
  <testsuite name="flows/b.yaml" tests="1" failures="1" errors="0" skipped="0" time="5.012" timestamp="2026-01-02T03:04:05Z" file="flows/b.yaml">
    <properties>
      <property name="browser" value="Chromium 156"/>
      <property name="seed" value="42"/>
      <property name="shard" value="2/3"/>
    </properties>
    <testcase name="登录 # SKIP ]]&gt; &lt;&amp;&quot;'&gt; \ \x1b[31m\x00" classname="flows/b.yaml" time="5.012">
      <failure type="failed" message="flows/b.yaml:7:5: not found">flows/b.yaml:7:5: not found
  last seen: 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00

Earlier steps:
  note 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
Near miss:
  登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00: locator 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
Open dialogs:
  dialog 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
Console errors:
  console 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
Failed requests:
  request 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
Around the target:
  dom 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00

Steps:
  FAIL sub flow (0ms)
  ok     s01 nav url=/ (12ms)
  FAIL   s02 click 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00 (5.0s)</failure>
      <system-out>[[ATTACHMENT|results/b.png]]
flows/b.yaml:2:1: warning: 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
</system-out>
    </testcase>
  </testsuite>
  <testsuite name="flows/c.yaml" tests="2" failures="1" errors="0" skipped="0" time="0.030" timestamp="2026-01-02T03:04:05Z" file="flows/c.yaml">
    <properties>
      <property name="browser" value="Chromium 156"/>
      <property name="seed" value="42"/>
      <property name="shard" value="2/3"/>
    </properties>
    <testcase name="[phone] search (row 1)" classname="flows/c.yaml" time="0.010">
      <system-out>ok   s01 nav url=/ (12ms)
</system-out>
    </testcase>
    <testcase name="[phone] search (row 2)" classname="flows/c.yaml" time="0.020">
      <failure type="failed" message="flows/b.yaml:7:5: not found">flows/b.yaml:7:5: not found
  last seen: 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00

timed out

Earlier steps:
  note 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
Near miss:
  登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00: locator 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
Open dialogs:
  dialog 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
Console errors:
  console 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
Failed requests:
  request 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00
Around the target:
  dom 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00

Steps:
  ok   s01 nav url=/ (12ms)
  FAIL s02 click 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00 (5.0s)</failure>
      <rerunFailure type="failed" message="flows/a.yaml:3:5: refused 登录 # SKIP ]]&gt; &lt;&amp;&quot;'&gt; \ \x1b[31m\x00">
        <stackTrace>flows/a.yaml:3:5: refused 登录 # SKIP ]]&gt; &lt;&amp;"'&gt; \ \x1b[31m\x00

Steps:
  FAIL s01 nav (0ms)</stackTrace>
      </rerunFailure>
      <system-out>[[ATTACHMENT|results/b.png]]
</system-out>
    </testcase>
  </testsuite>
  <testsuite name="flows/登录 # SKIP ]]&gt; &lt;&amp;&quot;'&gt; \ \x1b[31m\x00" tests="1" failures="0" errors="0" skipped="1" time="0.000" timestamp="2026-01-02T03:04:05Z" file="flows/登录 # SKIP ]]&gt; &lt;&amp;&quot;'&gt; \ \x1b[31m\x00">
    <properties>
      <property name="browser" value="Chromium 156"/>
      <property name="seed" value="42"/>
      <property name="shard" value="2/3"/>
    </properties>
    <testcase name="later" classname="flows/登录 # SKIP ]]&gt; &lt;&amp;&quot;'&gt; \ \x1b[31m\x00" time="0.000">
      <skipped message="登录 # SKIP ]]&gt; &lt;&amp;&quot;'&gt; \ \x1b[31m\x00"/>
    </testcase>
  </testsuite>
  <testsuite name="flows/e.yaml" tests="1" failures="0" errors="1" skipped="0" time="0.000" timestamp="2026-01-02T03:04:05Z" file="flows/e.yaml">
    <properties>
      <property name="browser" value="Chromium 156"/>
      <property name="seed" value="42"/>
      <property name="shard" value="2/3"/>
    </properties>
    <testcase name="last" classname="flows/e.yaml" time="0.000">
      <error type="interrupted" message="not started: the run was interrupted">not started: the run was interrupted</error>
    </testcase>
  </testsuite>
</testsuites>
