-- These events with all that came of them: executions and their children, the events that they emitted, and effects.
-- What is not their own is named, and with p_follow_shared so is all that came of it.
create or replace function signalbox.descendants_of(p_events signalbox.descendant[], p_follow_shared boolean)
returns signalbox.descendant[]
language plpgsql stable as $$
begin
    return array(
        with recursive line as (
            select root, event_id, execution_id, is_own from unnest(p_events)
            union
            select l.root, next.* from line l, lateral (
                select null::uuid, id, l.is_own from signalbox.execution_log where event_id = l.event_id
                union all
                select null, execution_id, false from signalbox.execution_steps where event_id = l.event_id
                union all
                select null, child_id, l.is_own from signalbox.children where parent_id = l.execution_id
                union all
                select null, parent_id, false from signalbox.children where child_id = l.execution_id and not l.is_own
                union all
                -- A step whose dedupe key was taken has the id of someone else's event.
                select e.id, null, l.is_own and (e.key_hash is null or e.root_id = (select root_id from signalbox.heritage_of(l.execution_id))) is true
                from signalbox.execution_steps s,
                     lateral (select * from signalbox.event_log where id = case s.kind when 'emit' then (s.result #>> '{}')::uuid end offset 0) e
                where s.execution_id = l.execution_id and s.kind = 'emit' offset 0) next
            where l.is_own or p_follow_shared
        ), effects as (
            select l.root, f.id, l.is_own from line l, lateral (
                select id from signalbox.effect_ledger where event_id = l.event_id
                union all
                select id from signalbox.effect_ledger where execution_id = l.execution_id offset 0) f
            where l.is_own or p_follow_shared
        )
        select row(root, event_id, execution_id, effect_id, bool_or(is_own))::signalbox.descendant
        from (select root, event_id, execution_id, null::bigint as effect_id, is_own from line
              union all
              select root, null, null, id, is_own from effects
              union all
              select root, null, null, m.digest_id, false
              from effects f, lateral (select * from signalbox.digest_members where effect_id = f.id offset 0) m where p_follow_shared) found
        group by root, event_id, execution_id, effect_id);
end
$$;
