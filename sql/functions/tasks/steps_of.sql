-- An execution's steps as job_details has them. With p_with_archived, also those of its finished rounds.
create or replace function signalbox.steps_of(p_execution_id uuid, p_with_archived boolean, p_now timestamptz default null)
returns table (step text, entry json)
language sql stable as $$
    select s.step, to_json(done)
    from signalbox.execution_steps s,
         lateral (select s.kind, coalesce(s.result::json, (
             select to_json(taken) from (select id, name, payload, metadata, emitted_at
                                         from signalbox.event_log where id = s.event_id) taken)) as result) done
    where s.execution_id = p_execution_id and (p_with_archived or not s.archived)
    union all
    select o.step, json_build_object('kind', o.kind, 'is_open', true, 'result', signalbox.answer_of(o, coalesce(p_now, signalbox.statement_time())))
    from signalbox.open_steps o where o.execution_id = p_execution_id
$$;
