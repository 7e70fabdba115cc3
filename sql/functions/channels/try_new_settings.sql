-- A channel's settings have changed, which may be what its pause waits for. It is tried at once.
create or replace function signalbox.try_new_settings(p_channel_id integer) returns void
language sql volatile as $$
    update signalbox.channel_states
    set probe_trust = 'untried', trials = 0, probe_at = case when probe_at is not null then signalbox.now() end,
        trial_at = case when trial_at is not null then signalbox.now() end
    where channel_id = (select channel_id from signalbox.channel_states where channel_id = p_channel_id for no key update skip locked)
$$;
