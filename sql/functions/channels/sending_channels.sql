-- Those of start_sends' channels that may send, each with how many sends it may start.
create or replace function signalbox.sending_channels(p_channels jsonb, p_others integer[])
returns table (id integer, in_flight integer, due_from timestamptz, is_paced boolean, slots integer)
language sql stable as $$
    select p.id, asked.in_flight, coalesce(asked."from", '-infinity'),
           p.send_spacing is not null or s.paused_at is not null or s.next_send_at > signalbox.statement_time(),
           -- A channel in trouble has no more under way than it has failures left before its pause.
           least(least(p.concurrency, case when s.failures_in_row > 0 and p.pause_after is not null
                                           then greatest(p.pause_after - s.failures_in_row, 1) end) - asked.in_flight,
                 -- In halves, so that one is recorded while the other is on the wire.
                 greatest((p.concurrency + 1) / 2, 32))
    from (select * from jsonb_to_recordset(p_channels) c(id integer, in_flight integer, "from" timestamptz)
          union all
          select id, 0, null from signalbox.channels_with_work() id where p_others is not null and id = any (p_others)) asked
    join signalbox.channel_policies p on p.id = asked.id
    join signalbox.channel_states s on s.channel_id = asked.id
    where s.paused_at is null and s.probe_at is null or s.trial_at is not null
$$;
