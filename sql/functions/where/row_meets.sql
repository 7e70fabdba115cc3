-- Has a row if what belongs to this event, execution or effect meets a compiled --where. It is a table so that the
-- planner takes it into the query.
create or replace function signalbox.row_meets(p_where jsonpath[], p_event_id uuid, p_execution_id uuid, p_effect_id bigint)
returns setof boolean
language sql stable as $$
    select true from signalbox.origin_of(p_event_id, p_execution_id) o
    where signalbox.meets(p_where, o.name, o.payload, o.metadata)
      and (p_where[5] is null or exists (select from signalbox.replies_to(p_event_id, p_execution_id, p_effect_id) reply
                                         where reply @@ p_where[5] offset 0))
    offset 0
$$;
