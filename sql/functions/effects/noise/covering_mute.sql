-- The first mute that covers an effect: by the place and time of its event if these are given, and else by now. A mute that
-- begins in the future was made by a clock that ran ahead, and silences nothing.
create or replace function signalbox.covering_mute(p_channel_id integer, p_event_id uuid, p_execution_id uuid, p_seq bigint, p_at timestamptz)
returns setof signalbox.channel_mutes
language sql stable as $$
    select * from signalbox.channel_mutes
    where channel_id = p_channel_id and ends_at > coalesce(p_at, signalbox.statement_time())
      and coalesce(p_seq > began_seq, true) and (ended_seq is null or p_seq < ended_seq)
      and began_at < signalbox.statement_time() + interval '1 minute'
      and (event_name is null or (
          select signalbox.name_fits(event_name, scope #>> '{event,name}') and (predicate is null or scope #> '{event,payload}' @@ predicate)
          from signalbox.effect_scope(p_event_id, p_execution_id, null) scope))
    order by id limit 1
$$;
