-- Those of a worker's jobs that have been cancelled or have gone to another, so that their code can stop.
create or replace function signalbox.stopped_jobs(p_ids uuid[], p_tokens bigint[]) returns setof uuid
language plpgsql stable as $$
begin
    return query
    select id from unnest(p_ids, p_tokens) held(id, token)
    where (select j.token = held.token from signalbox.jobs j where execution_id = id) is not true
       or exists (select from signalbox.execution_notes where what = 'cancel' and execution_id = id);
end
$$;
