-- A channel in trouble has two ways to learn that its receiver is back. A probe is a request that changes nothing.
-- A trial is a real effect, which may be lost to it.
alter table signalbox.channel_states rename column probe_at to trial_at;
alter table signalbox.channel_states
    -- Of this pause, those that cost their effect.
    add column trials            integer not null default 0,
    -- While one is outstanding, nothing is sent but a trial.
    add column probe_at          timestamptz,
    -- Since when no probe has been answered.
    add column unreachable_since timestamptz,
    -- proved: a probe has been answered. misleading: an effect arrived while none was.
    add column probe_trust       text not null default 'untried'
        constraint probe_trust_is_known check (probe_trust in ('untried', 'proved', 'misleading')),
    -- False if the last failure followed from one of the engine's own events, which must not raise another.
    add column announces_pause   boolean not null default true;
create index probes_due on signalbox.channel_states (probe_at) where probe_at is not null;
update signalbox.channel_states set trial_at = last_failure_at
where paused_at is not null and paused_by is null and trial_at is null and pause_reason not like 'the destination is gone%';

-- Of a call: its execution goes on if it fails, so that is neither an outage nor a problem.
alter table signalbox.effect_ledger add column failure_is_handled boolean not null default false;
with handled as (
    update signalbox.effect_ledger f set failure_is_handled = true
    where id in (select effect_id from signalbox.open_failures where kind = 'failed') and is_call
      and exists (select from signalbox.execution_steps where execution_id = f.execution_id and step = f.step)
    returning id
), closed as (
    delete from signalbox.open_failures where effect_id in (select id from handled) returning subject_id, problem_id
)
insert into signalbox.counter_deltas
select now(), -count(*), 'problem.failed.' || subject_id, problem_id::text from closed group by 3, 4;

drop function if exists signalbox.track_channel_health;

-- Functions and views: 08fb3f9e0cd13bd47d21444cbf05300daf9faed8919529c29d6a76c02926c3e8
