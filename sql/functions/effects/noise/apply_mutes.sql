-- Holds back those that a mute covers: a route's by when its event was emitted, and any other by now.
create or replace function signalbox.apply_mutes(p_wanted signalbox.wanted_effect[]) returns signalbox.wanted_effect[]
language plpgsql stable as $$
begin
    return array(
        select case when mute.reason is null then w else jsonb_populate_record(w, jsonb_build_object('held_by', 'mute', 'reason', mute.reason)) end
        from unnest(p_wanted) w
        left join lateral (
            select format('the channel is muted by %s until %s (mute %s): %s', muted_by,
                          to_char(ends_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI "UTC"'), id, note) as reason
            from signalbox.covering_mute(w.channel_id, w.event_id, w.execution_id, w.seq, w.emitted_at) where w.held_by is null) mute on true);
end
$$;
