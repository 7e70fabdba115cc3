-- Why an effect for this event on this channel is to be discarded. Null if no mute covers it.
create or replace function signalbox.mute_reason(p_channel_id integer, p_event_name text, p_payload jsonb) returns text
language sql stable as $$
    select format('the channel is muted by %s until %s (mute %s): %s', muted_by,
                  to_char(ends_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI "UTC"'), id, note)
    from signalbox.live_mutes
    where channel_id = p_channel_id and (event_name is null or signalbox.name_fits(event_name, p_event_name))
      and (predicate is null or p_payload @@ predicate)
    order by id limit 1
$$;
