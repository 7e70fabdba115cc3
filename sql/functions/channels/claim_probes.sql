-- Gives a worker up to p_limit of the channels whose probe is due, of those that it can send on. Each is put off first,
-- so a crash costs one probe and needs no lease.
create or replace function signalbox.claim_probes(p_channel_ids integer[], p_limit integer) returns setof integer
language sql volatile set lock_timeout = '1s' as $$
    update signalbox.channel_states s set probe_at = signalbox.now() + p.timeout + p.probe_interval
    from signalbox.channel_policies p
    where p.id = s.channel_id and s.channel_id = any (array(
        select channel_id from signalbox.channel_states
        where probe_at <= signalbox.statement_time() and channel_id = any (p_channel_ids) and signalbox.may_send()
        order by probe_at limit p_limit for no key update skip locked))
    returning s.channel_id
$$;
