-- Gives a rehearsal's database a clock that moves only when it is told to, for all sessions at once.
create table signalbox.rehearsal_clock (at timestamptz not null);
insert into signalbox.rehearsal_clock values (now());
create or replace function signalbox.now() returns timestamptz
language plpgsql stable as $$ begin return (select at from signalbox.rehearsal_clock limit 1); end $$;
create or replace function signalbox.statement_time() returns timestamptz
language sql stable as $$ select signalbox.now() $$;

-- It has none of the application's tables.
create or replace function signalbox.apply_table_triggers(p_triggers jsonb) returns void language sql as '';
