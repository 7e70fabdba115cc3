-- A task from a C++ program. Its trigger stays when the program ends, so that no event is missed.
create or replace function signalbox.define_task(p_name text, p_task jsonb) returns void
language plpgsql volatile set lock_timeout = '5s' as $$
begin
    perform signalbox.lock_to_define('dispatch');
    perform signalbox.store_task(p_name, p_task, 'code'), signalbox.begin_lineage();
end
$$;
