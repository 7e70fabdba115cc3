-- Holds back those that a mute covers: a route's by when its event was emitted, and any other by now. A mute that begins in
-- the future was made by a clock that ran ahead, and silences nothing.
create or replace function signalbox.apply_mutes(p_wanted signalbox.wanted_effect[]) returns signalbox.wanted_effect[]
language plpgsql stable as $$
begin
    return array(
        select case when mute.reason is null then w else jsonb_populate_record(w, jsonb_build_object('held_by', 'mute', 'reason', mute.reason)) end
        from unnest(p_wanted) w
        left join lateral (
            select format('the channel is muted by %s until %s (mute %s): %s', muted_by,
                          to_char(ends_at at time zone 'UTC', 'YYYY-MM-DD HH24:MI "UTC"'), id, note) as reason
            from signalbox.channel_mutes m
            where w.held_by is null and channel_id = w.channel_id and ends_at > coalesce(w.emitted_at, signalbox.statement_time())
              and coalesce(w.seq > began_seq, true) and (ended_seq is null or w.seq < ended_seq)
              and began_at < signalbox.statement_time() + interval '1 minute'
              and (event_name is null or (
                  select signalbox.name_fits(event_name, scope #>> '{event,name}') and (predicate is null or scope #> '{event,payload}' @@ predicate)
                  from signalbox.effect_scope(w.event_id, w.execution_id, null) scope))
            order by id limit 1) mute on true);
end
$$;
